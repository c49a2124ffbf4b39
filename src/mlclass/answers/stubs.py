"""Tell from an answer's text whether anything has been written in its stub."""

import re

# The room for an answer: in our stubs, and between the two banners of the course's.
_OURS = re.compile(r"# Write your code here[^\n]*\n(.*?)^\s*raise NotImplementedError", re.S | re.M)
_COURSE = re.compile(r"YOUR CODE HERE[^\n]*\n(.*?)^[ \t]*[%#] *={10,}", re.S | re.M)


def is_untouched(text: str, comment_signs: str) -> bool | None:
    """Is there nothing but comments in the room for an answer? None if no such room is marked."""
    rooms = _OURS.findall(text) or _COURSE.findall(text)
    lines = [line.strip() for room in rooms for line in room.splitlines()]
    return not any(line and line[0] not in comment_signs for line in lines) if rooms else None
