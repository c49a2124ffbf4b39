from mlclass.course.exercise import Exercise

EXERCISE = Exercise(
    "ex2",
    "Logistic regression",
    "ex2_logistic",
    drivers=("ex2", "ex2_reg", "ex2_sparse"),
    data={
        "ex2data1.txt": "ed7298995232c17a7f1bc50c9807cb7216337563e4a7c00bfcaa8f5d6bd32f02",
        "ex2data2.txt": "5d1fb3eca1b6328375375f5da8980f3458f1c727da4c1ca6e9163fc23b6ddcbc",
    },
)
