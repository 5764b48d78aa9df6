"""The API, one file to a view. A route is a plain function from a question to an answer."""
