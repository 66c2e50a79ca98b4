"""The server: the command, the REST API and the pages."""
