"""What Octave's errors mean in these exercises, in plain words."""

import re

from mlclass.answers.crash import Crash
from mlclass.answers.interface import Topic

_UNDEFINED = r"^error: '({})' undefined"
_MATLABS_ALL = (
    r"^error: (?!.*(?:undefined|nonconformant|out of bound)).*\n[^%#]*?"
    r"\b(sum|mean|max|min|prod|any|all|std|var|median) *\(.*, *['\"]all['\"]"
)

# The first pattern that matches is used; {0} is what its first group matched. They are tried on
# "kind: message" and, on a second line, the code. Octave's versions word some errors differently.
_ADVICE = [
    (r"^Died", "It brought Octave itself down."),
    (r"^WantsInput", "It waits for the keyboard. Take out keyboard, input or pause: all that the "
     "function needs is in its arguments."),
    (r"^SystemExit", "It calls exit or quit, which ends Octave itself. Use return to leave a "
     "function."),
    (r"NUL bytes", "The file holds NUL bytes, so Octave cannot read it: it is damaged, or was "
     "saved as UTF-16. Restore it from a copy, or save it again as UTF-8."),
    (r"^NoFunction", "Octave takes this file for a script, which cannot be called. Only comments "
     "may come before the line that begins with `function`."),
    (r"^Signature", "It does not take the arguments that it is called with. Keep the parameters "
     "that the stub has."),
    (r"^parse error.*\n[^%#]*?([^\x00-\x7f])", "Octave cannot read the character {0} on this "
     "line. Text that is pasted from a PDF brings such minus signs, quotes and spaces, and loses "
     "its underscores: type the line afresh."),
    (r"^parse error.*\n[^%#]*?(\.\+|\.-|\*\*)", "Octave cannot read this line. Its newer versions, "
     "like MATLAB, have no {0}: write +, - and ^."),
    (r"^parse error.*\n(?:end\w*;?|[%#].*)?$", "Octave cannot read the file, and the fault may be "
     "well above this line. Check that every if, for and while has one end, and that every "
     "bracket is closed."),
    (r"^parse error", "Octave cannot read the file: there is a syntax error on this line or just "
     "before it."),
    (_MATLABS_ALL, "The option 'all' is MATLAB's, and this version of Octave does not have it in "
     "{0}. Write {0}(A(:)), which works in both."),
    (r"^error: print:|\nprint *\(", "In Octave, print saves a figure. To show a value, use disp or "
     "fprintf."),
    (r"max_recursion_depth", "It calls itself without end. Is a call that tries it out left in "
     "its file?"),
    (r"operator \*: nonconformant arguments \(op1 is (\d+x\d+), op2 is \1\)", "* is the matrix "
     "product, and two {0} arrays do not have one. To multiply entry by entry write .*, and for a "
     "sum of products transpose one side."),
    (r"operator \*: nonconformant arguments \(op1 is (\S+), op2 is (\S+)\)", "The two sides of a "
     "matrix product do not fit ({0} times {1}): the left one needs as many columns as the right "
     "one has rows. Check their order, whether one needs transposing, and whether a subscript has "
     "flattened a matrix or left the bias in."),
    (r"operator [/\\]: nonconformant", "/ between arrays solves a system of equations. To divide "
     "entry by entry, write ./ instead."),
    (r"=: nonconformant arguments \(op1 is (\S+), op2 is (\S+)\)", "A {1} result is stored in a "
     "place that is {0}. Look at what the right-hand side really is."),
    (r"A\(.*\) = X: X must have the same|dimension mismatch", "A result is stored in a place of "
     "another size. Look at what the right-hand side really is."),
    (r"nonconformant arguments \(op1 is (\S+), op2 is (\S+)\)", "Arrays of different sizes, {0} "
     "and {1}, are combined entry by entry. Check whether one needs transposing, and whether a "
     "range such as 2:end has dropped an entry from one side only or, as the only subscript, has "
     "flattened a matrix."),
    (r"for x\^y|for A\^b|must be a square matrix", "^ is the power of a square matrix, and inv "
     "needs one too. To raise each entry to a power, write .^ instead."),
    (r"(vertical|horizontal) dimensions mismatch", "The pieces in square brackets do not fit "
     "together. A semicolon stacks them, which needs equal widths; a comma or a space puts them "
     "side by side, which needs equal heights."),
    (r"\((?:_,)?0(?:,_)?\): (?:out of bound; value 0|subscripts must)", "An index is 0. In Octave "
     "they start at 1."),
    (r"subscripts must be|out of bound; value -", "An index is not a whole number from 1 up. If "
     "these brackets are meant to multiply, the * must be written out."),
    (r"out of bound.*\n.*\blength *\(", "An index runs past the end. length gives the longer side "
     "of a matrix, whichever that is; size(X, 1) is the number of rows."),
    (r"out of bound", "An index runs past the end. Check which subscript counts the rows and "
     "which the columns, and where the loop stops: size(X, 1) is the number of rows, and "
     "length(X) is the longer side, whichever that is."),
    (r"reshape: can't reshape", "reshape is given another number of entries than the new size "
     "holds. Check the range that is cut out, and the + 1 for the bias."),
    (r"cannot be indexed with \{|'\{' undefined|\{' undefined for", "Curly brackets look into a "
     "cell array. A matrix is indexed with round ones."),
    (r"binary operator '==' not implemented for 'cell'|mx_el_eq: nonconformant", "== compares "
     "letter by letter. strcmp compares whole words."),
    (r"not implemented for .*'cell'|wrong type argument 'cell", "A cell array is used as a number "
     "or a word. Curly brackets, as in list{{i}}, take out what a cell holds."),
    (r"pkg load|package \S+ is not installed", "It needs an Octave package that is not there or "
     "not loaded. The exercises need none."),
    (_UNDEFINED.format(r"\w+") + r"\n.*\bclear", "clear takes away the function's variables, its "
     "argument {0} among them. A function starts with none but its arguments, so take it out."),
    (_UNDEFINED.format("submit\\w*"), "It calls {0}, which belongs to the old grader and is never "
     "run. Take the call out."),
    (_UNDEFINED.format("np|numpy|len|range|True|False|None"), "{0} is Python's. Octave has nothing "
     "of that name."),
    (_UNDEFINED.format(r"\w+"), "Nothing is called {0} at this point: no variable, and no "
     "function in this folder. Check the spelling and the capitals, and that it is set first."),
    (r"(\w+): function called with too many outputs|element number \d+ undefined", "More results "
     "are taken from a function than it returns."),
    (r"called with too many inputs|Invalid call to", "A function is called with the wrong "
     "arguments."),
    (r"invalid call to script", "It calls a file that is a script, or is damaged. Only comments "
     "may come before a file's `function` line."),
]  # fmt: skip

REMEDIES: dict[Topic, str] = {
    "changed argument": "",  # Octave passes copies
    "no result": "Store the result in the variable that the `function` line names.",
    "unwritten output": "Keep the `function` line as the stub has it.",
    "table": "Subtracting a row from a column gives such a table.",
    "columns": "",  # it always gets them
    "fractions": "An integer type such as int32 does that, and so do round, floor and idivide.",
}


def advise(crash: Crash) -> str | None:
    for pattern, advice in _ADVICE:
        if match := re.search(pattern, f"{crash}\n{crash.code}"):
            return advice.format(*match.groups())
    return None


def is_for_matlab(crash: Crash) -> bool:
    """Then the code holds no slip, and an edit that got round the error would only mislead."""
    return bool(re.search(_MATLABS_ALL, f"{crash}\n{crash.code}"))
