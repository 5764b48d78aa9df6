"""Every request and answer of the API. A request's docstring names its route.

    common.py     positions, heuristics and errors
    catalogue.py  GET /api/catalogue, /api/status
    play.py       POST /api/position, /api/move, /api/hint
    tune.py       POST /api/explain, /api/values, /api/trial
    search.py     POST /api/tree
    review.py     POST /api/scores, /api/review
    texts.py      POST /api/read-position, /api/read-weights, /api/write-weights

A POST takes a JSON object, and refuses keys that it does not know. A refusal is a 4xx with a
`Problem`. A stream is NDJSON, one object a line, and if it fails midway its last line is a
`Problem`. Closing the connection stops the work.
"""
