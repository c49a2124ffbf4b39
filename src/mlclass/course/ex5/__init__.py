from mlclass.course.exercise import Exercise

EXERCISE = Exercise(
    "ex5",
    "Bias and variance",
    "ex5_biasvariance",
    drivers=("ex5", "ex5_shrinkage"),
    data={
        "ex5data1.mat": "4d48a9f7196c9367de427c5a52c40902b664104cbcc21b45a02523da097d29f6",
    },
    borrowed={"featureNormalize": "ex1"},
)
