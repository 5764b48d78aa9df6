"""The lab: a service that answers questions in JSON, a web server for it, and the page."""
