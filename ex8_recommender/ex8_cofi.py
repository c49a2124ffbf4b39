"""Collaborative filtering: learn from everybody's ratings which movies a new user will like."""

from typing import Any

import numpy as np

from ex8_recommender.checkCostFunction import checkCostFunction
from ex8_recommender.cofiCostFunc import cofiCostFunc
from ex8_recommender.loadMovieList import loadMovieList
from ex8_recommender.normalizeRatings import normalizeRatings
from mlclass import Array, Lesson, as_ratings, find_ratings, fmincg, optimset, run_driver

# Settings to play with
# Stars from 1 to 5, by a movie's number in movie_ids.txt or by its title: {"Some Title": 5}
my_ratings: Any = {1: 4, 7: 3, 12: 5, 54: 4, 64: 5, 66: 3, 69: 5, 98: 2, 183: 4, 226: 5, 355: 5}
num_features = 10
lambda_ = 10
max_iters = 100
seed = 0

OPTIONS = {"my_ratings": ("--rate TITLE=STARS...", 'rate movies yourself, as in "Some Title=5"')}


def main(lesson: Lesson) -> None:
    lesson.part("The ratings")
    movieList = lesson.read("movie_ids.txt", loadMovieList)
    find_ratings(my_ratings, movieList)  # to hear of a mistyped title at once
    shape = (len(movieList), "users")
    Y, R = as_ratings(*lesson.variables("ex8_movies.mat", Y=shape, R=shape))
    lesson.say(f"{Y.shape[1]:,} users have given {np.sum(R):,} ratings to {len(Y):,} movies.")
    lesson.report("mean rating of movie 1", normalizeRatings(Y[:1], R[:1])[1])
    if ax := lesson.figure("ratings", f"Only {np.mean(R):.1%} of the table is filled in"):
        table = ax.imshow(Y, "Blues", aspect="auto", interpolation="nearest")
        ax.figure.colorbar(table, label="Stars (0: not rated)")
        ax.set(xlabel="User", ylabel="Movie")

    lesson.part("The cost")
    X, Theta = lesson.variables("ex8_movieParams.mat", X=("movies", "n"), Theta=("users", "n"))
    few = np.concatenate([X[:5, :3].ravel(), Theta[:4, :3].ravel()])
    small = (few, Y[:5, :4], R[:5, :4], 4, 5, 3)  # 4 users, 5 movies and 3 features
    lesson.report("cost, lambda 0", cofiCostFunc(*small, 0)[0])

    lesson.part("The gradient")

    def check_gradient(penalty: float) -> None:
        numgrad, grad, diff = checkCostFunction(penalty)
        print("     numerical        grad")
        for pair in zip(numgrad, grad, strict=True):
            print("  {:z12.6f}{:z12.6f}".format(*pair))
        lesson.report(f"gradient check, lambda {penalty}", diff, exponent=True)
        if not diff < 1e-6:
            lesson.say("grad is not the slope of the cost, so training will be slow and wrong.")

    check_gradient(0)

    lesson.part("The cost with its penalty")
    lesson.report("cost, lambda 1.5", cofiCostFunc(*small, 1.5)[0])

    lesson.part("The gradient with its penalty")
    check_gradient(1.5)

    lesson.part("A new user")
    mine = find_ratings(my_ratings, movieList)  # the stars, by row of Y
    my_column = np.zeros(len(Y))
    for row, stars in mine.items():
        my_column[row] = stars
        print(f"  {stars:3g}  {movieList[row]}")
    all_Y, all_R = np.column_stack([my_column, Y]), np.column_stack([my_column > 0, R])

    lesson.part(
        "Training", num_features=num_features, lambda_=lambda_, max_iters=max_iters, seed=seed
    )
    Ynorm, Ymean = normalizeRatings(all_Y, all_R)
    Ynorm, all_R = np.ascontiguousarray(Ynorm), np.ascontiguousarray(all_R)  # by rows: faster
    num_movies, num_users = Ynorm.shape

    def cost(params: Array) -> tuple[float, Array]:
        return cofiCostFunc(params, Ynorm, all_R, num_users, num_movies, num_features, lambda_)

    start = np.random.default_rng(seed).standard_normal((num_movies + num_users) * num_features)
    with lesson.progress("Training", steps=max_iters):
        params, _, _ = fmincg(cost, start, optimset(MaxIter=max_iters))
    factors = params.reshape(-1, num_features)  # a row for each movie, and then for each user
    predictions = factors[:num_movies] @ factors[num_movies:].T + Ymean[:, None]
    rated = sorted(mine.items())  # the expected values are for one user's ratings
    lesson.report("cost after training", cost(params)[0], rated=rated)
    lesson.report("training RMSE", np.sqrt(np.mean((predictions - all_Y)[all_R] ** 2)), rated=rated)

    lesson.part(
        "Recommendations",
        num_features=num_features,
        lambda_=lambda_,
        max_iters=max_iters,
        seed=seed,
    )
    my_predictions, counts = predictions[:, 0], np.sum(all_R, axis=1)
    best_first = np.argsort(-my_predictions, kind="stable")

    def show(heading: str, rows: Array) -> None:
        lesson.say(heading)
        print("    stars  ratings  number  title")
        for row in rows:
            print(f"    {my_predictions[row]:5.1f}  {counts[row]:7}  {row + 1:6}  {movieList[row]}")

    top = best_first[counts[best_first] > 0][:10]
    show("The ten highest predictions, and how many ratings each rests on:", top)
    lesson.report("top ten movie numbers (1-based, in any order)", np.sort(top) + 1, rated=rated)
    lesson.report("top ten predictions", my_predictions[top], rated=rated)

    picks = best_first[((counts >= 20) & (my_column == 0))[best_first]][:10]
    show("The best that you have not seen, among movies with 20 ratings or more:", picks)
    top_four = np.sort(picks[:4]) + 1
    lesson.report(
        "top four unseen with 20 ratings or more (1-based, in any order)", top_four, rated=rated
    )
    lesson.report("prediction for movie 50", my_predictions[49:50], rated=rated)
    lesson.say("You rated:")
    for row, stars in mine.items():
        print(f"    {stars:5g}  {movieList[row]}")


if __name__ == "__main__":
    run_driver(main)
