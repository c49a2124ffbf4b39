from mlclass.course.exercise import Exercise

EXERCISE = Exercise(
    "ex8",
    "Anomaly detection and recommender systems",
    "ex8_recommender",
    drivers=("ex8", "ex8_cofi"),
    data={
        "ex8data1.mat": "5db9006fd34b6836103c4d97b98c045a2fa74d8c9ceb417605f933d23be8bac0",
        "ex8data2.mat": "62caa57b1f2708272032b28663f942a74aa72ab856a932144ba650fb0240702a",
        "ex8_movies.mat": "82f917e1b0f352781ca65f5836694c8ef258e313020e46dc0bf06f004cedf13a",
        "ex8_movieParams.mat": "06be9c3a1afc2288d1ff20d5a90cdc2eb2095ec566af3768b4cd51b8faf77968",
        "movie_ids.txt": "6da716ca54b15f95a3c249fbf46a41588ab09cfad2ec9de6ee103f24d96f411e",
    },
    borrowed={"computeNumericalGradient": "ex4"},
)
