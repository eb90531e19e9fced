"""The web service: routes, the stream and access. It never trains."""
