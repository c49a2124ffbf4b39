from mlclass.course.exercise import Exercise

DIGITS = "git:371bd0c099fe5f471d01cab15aec6cb2c458f567"
WEIGHTS = "7eb93f42e50219a15de2378c7f8e4ecdd71005fc19e0e519cd52d5ce4d74e1f5"

EXERCISE = Exercise(
    "ex3",
    "Many classes, and neural networks",
    "ex3_multiclass",
    drivers=("ex3", "ex3_nn"),
    data={"ex3data1.mat": DIGITS, "ex3weights.mat": WEIGHTS},
    borrowed={"sigmoid": "ex2"},
)
