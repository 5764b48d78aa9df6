"""Every request and answer of the API, one file to a view. A docstring names the route."""
