"""The REST API: one router per topic, with its schemas."""
