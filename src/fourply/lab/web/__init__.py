"""The service over HTTP. Only this folder knows of FastAPI, sockets and threads."""
