"""Sending marks back to a learning system. Nothing here knows what was graded.

sheet.py         a CSV file whose cells can be changed without touching any other byte
exports.py       what each system's gradebook looks like, and which column takes the marks
matching.py      whose row is whose
filling.py       the filled copy, and what a person should know about it
feedback_zip.py  feedback under the names that Canvas and Moodle take back
"""
