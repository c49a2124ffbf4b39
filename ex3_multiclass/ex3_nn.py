"""Reading the same digits, and one of your own, with a neural network that is trained already."""

import numpy as np

from ex3_multiclass.displayData import displayData
from ex3_multiclass.predict import predict
from mlclass import Lesson, accuracy, read_digit, read_picture, run_driver

# Settings to play with
shift = 2  # how many pixels to the right the digits are moved
image: str | None = None  # the name of a picture of a digit that you drew

OPTIONS = {"image": ("--image FILE", "read a digit that you drew (PNG or JPEG)")}


def main(lesson: Lesson) -> None:
    lesson.part("The digits")
    X, y = lesson.load("ex3data1.mat", features=400, labels=range(11))
    y = y % 10  # the file has 10 for the digit 0, since Octave counts from 1
    shuffled = np.random.default_rng(1).permutation(len(y))
    lesson.say(f"{len(y)} pictures of 20 by 20 pixels.")
    if lesson.figure("digits", "Some of the digits", picture=True):
        displayData(X[shuffled[:100]])

    lesson.part("The stored network")
    Theta1, Theta2 = lesson.variables("ex3weights.mat", Theta1=(25, 401), Theta2=(10, 26))
    Theta2 = np.roll(Theta2, 1, axis=0)  # likewise, the row for 0 is last: move it to the top
    p = predict(Theta1, Theta2, X)
    lesson.report("training accuracy", accuracy(p, y))
    lesson.say(
        "This network was trained on all of these digits, so none are held out, and the figure "
        "flatters. Exercise 4 trains such a network and tests it on held-out digits."
    )
    if lesson.figure("predictions", "What the network reads", panels=(2, 5), picture=True):
        for i in shuffled[:10]:
            lesson.panel(f"{p[i]}" if p[i] == y[i] else f"{p[i]}, but it is {y[i]}")
            displayData(X[i])

    lesson.part("Digits that are off centre", shift=shift)
    X_shifted = np.roll(X, 20 * shift, axis=1)  # a column of a picture is 20 entries of its row
    lesson.report("accuracy off centre", accuracy(predict(Theta1, Theta2, X_shifted), y))

    lesson.part("A digit of your own")
    if image:
        x = lesson.read_own(image, read_digit)  # cut out, shrunk and centred like the others
        digit = predict(Theta1, Theta2, x.reshape(1, 400))[0]
        lesson.say(f"The network reads {image} as {digit}.")
        if lesson.figure("own", f"The network reads {digit}", panels=2, picture=True):
            picture = lesson.read_own(image, lambda path: read_picture(path, longest=600))
            lesson.panel("Your picture").imshow(picture)
            lesson.panel("What the network is given")
            displayData(x)
    else:
        lesson.say("Draw one, and name its file with --image or in the setting `image`.")


if __name__ == "__main__":
    run_driver(main)
