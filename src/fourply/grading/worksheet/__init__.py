"""The no-code assignment. The lab sets it, and `fourply grade` marks it.

settings.py    what it asks and what that is worth, over the defaults in worksheet.toml
tree.py        a student's own position
hand_in.py     the file that they hand in
collecting.py  finding those files in a class's download
playing.py     a test of weights, played again, and what that costs
log.py         replaying the lab's log
evidence.py    all that playing shows of one worksheet
marks.py       the points for each part
written.py     the marks that a person gave
flags.py       other people's names, and copies
marking.py     a whole class
reports/       the pages
"""
