"""Tables and models: uploading, describing, judging and predicting."""
