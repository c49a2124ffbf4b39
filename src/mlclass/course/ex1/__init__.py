from mlclass.course.exercise import Exercise

EXERCISE = Exercise(
    "ex1",
    "Linear regression",
    "ex1_linear",
    drivers=("ex1", "ex1_multi", "ex1_sgd"),
    data={
        "ex1data1.txt": "e69559fac1a2f68f704222629e603299bfa8aabfd88e81225e52e125484764a0",
        "ex1data2.txt": "c19f8051a03d4b73be5bb9a60ace1c2f24adba2947cc0028e0f184d5680d4d21",
    },
    renamed={"computeCostMulti": "computeCost", "gradientDescentMulti": "gradientDescent"},
)
