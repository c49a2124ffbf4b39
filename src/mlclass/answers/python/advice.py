"""What Python's errors mean, in plain words. Each says only what the error itself proves."""

import re

from mlclass.answers.crash import Crash
from mlclass.answers.interface import Topic

# The first pattern that matches "Kind: message" is used; {0} is what its first group matched.
_ADVICE = [
    (r"^Died", "It brought Python itself down."),
    (r"^(?:WantsInput|BdbQuit)", "It waits for the keyboard. Take out input() or breakpoint(): "
     "all that the function needs is in its arguments."),
    (r"^SystemExit", "It calls exit(), which ends the whole program. Use return to "
     "leave a function."),
    (r"^SolutionUsed", "It imports mlclass's own solution, which earns no points."),
    (r"^RecursionError", "It calls itself without end."),
    (r"^(?:Indentation|Tab)Error", "Python cannot read the file: the indentation is uneven. Indent "
     "each level by four spaces."),
    (r"null bytes|codec can't decode|Non-UTF-8", "Python cannot read the file's encoding. Save it "
     "as UTF-8."),
    (r"^SyntaxError", "Python cannot read the file: there is a syntax error on this line or just "
     "before it."),
    (r"bitwise_xor|operand type\(s\) for \^", "In Python the caret ^ is not a power (it is a "
     "bitwise operation on integers). A power is written **."),
    (r"TypeError.*(?:arrays can be converted to Python scalars)", "Something that takes a single "
     "number, as float() and the functions of the math module do, was given a whole array."),
    (r"setting an array element with a sequence", "An array or a pair stands where one number "
     "belongs."),
    (r"truth value of an array", "Something that needs one value, as `if`, `and`, `or`, max and "
     "min do, was given a whole array."),
    (r"broadcast together with shapes", "Arrays whose shapes do not fit are combined entry by "
     "entry."),
    (r"non-broadcastable output|could not broadcast input", "A result is stored in an array of "
     "another shape."),
    (r"matmul:|not aligned", "The two sides of a matrix product do not fit: the left one needs as "
     "many columns as the right one has rows."),
    (r"Cannot cast ufunc", "An array of integers is changed in place, and cannot hold fractions. "
     "Make a new array instead."),
    (r"; (\w+) is (an? \w+) here", "The name {0} has been given {1}, so it no longer means the "
     "built-in function. Call your variable something else (and in a notebook, run `del {0}`)."),
    (r"'numpy.ndarray' object is not callable", "An array is followed by a round bracket, as if it "
     "were a function. Indexing needs square brackets, and a product needs its * written out."),
    (r"'(?:int|float|numpy.float64)' object is not callable", "A number is followed by a round "
     "bracket, as if it were a function."),
    (r"too many indices|axis 1 is out of bounds", "An array has fewer dimensions than this line "
     "assumes."),
    (r"used as indices must be of integer", "An array of floats is used to pick entries. That "
     "takes whole numbers, or a mask of True and False such as a comparison gives."),
    (r"list assignment index", "A list has no place at that index yet. One that starts empty, as "
     "[], grows with its append method."),
    (r"index \S+ is out of bounds|index out of range", "An index runs past the end. The last of n "
     "entries has index n - 1."),
    (r"operand type.*'tuple'|can only concatenate tuple|can't multiply sequence", "A tuple or list "
     "is used as a number or an array."),
    (r"^UnboundLocalError.*?'(\w+)'", "{0} is used before it has been given a value."),
    (r"defines no function called (\w+)", "The function must be called {0}, like its file."),
    (r"^NameError: name '(exp|log|sqrt|eye|zeros|ones|mean|std|size|pinv|inv)'", ""
     "Unlike in Octave, "
     "{0} is not built in. NumPy has it, so its name starts with np."),
    (r"^NameError: name '(\w+)'", "Nothing is called {0} at this point."),
    (r"'module' object is not callable", "A file is being called in place of the function in it. "
     "Write `from name import name`, not `import name`."),
    (r"^Signature", "It does not take the arguments that it is called with. Keep the parameters "
     "that the stub has; any further ones need default values."),
    (r"positional argument", "A function is called with the wrong number of arguments."),
    (r"^StrayVariable.*?'(\w+)'", "It leans on {0}, a variable that is set outside the function. "
     "The function must work all that it needs out of its arguments."),
    (r"Singular matrix", "The matrix being inverted has no inverse."),
    (r"ZeroDivisionError", "Something is divided by zero."),
]  # fmt: skip

REMEDIES: dict[Topic, str] = {
    "changed argument": "`a = b` makes no copy, and `a -= ...` and `a[0] = ...` work in place: "
    "build a new array, or take a .copy() first.",
    "no result": "End the function with a return statement.",
    "unwritten output": "Use None for one that you have not written yet.",
    "table": "Subtracting a flat vector from a column gives such a table.",
    "columns": "A flat vector has shape (m,), not (m, 1). It has no [:, 0], hstack joins such "
    "vectors end to end, and when a flat vector is subtracted from a column the result is a table.",
    "fractions": "An array of integers does that, and so does the division //.",
}


def advise(crash: Crash) -> str | None:
    for pattern, advice in _ADVICE:
        if match := re.search(pattern, str(crash)):
            return advice.format(*match.groups())
    return None
