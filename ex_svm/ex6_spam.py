"""A spam filter: from an email to a vector of words, and a linear SVM that judges it."""

import numpy as np

from ex_svm.emailFeatures import emailFeatures
from ex_svm.emailStems import emailStems
from ex_svm.getVocabList import getVocabList
from ex_svm.linearKernel import linearKernel
from ex_svm.processEmail import processEmail
from ex_svm.readFile import readFile
from ex_svm.svmPredict import svmPredict
from ex_svm.svmTrain import svmTrain
from mlclass import Lesson, accuracy, run_driver

# Settings to play with
C = 0.1
own_emails: list[str] = []  # the names of files of yours to judge too

OPTIONS = {"own_emails": ("--email FILE...", "judge your own emails too (text or .eml)")}
SAMPLES = ["emailSample1", "emailSample2", "spamSample1", "spamSample2"]


def main(lesson: Lesson) -> None:
    lesson.part("From an email to word numbers")
    vocabList = lesson.read("vocab.txt", getVocabList)
    n = len(vocabList)
    email = lesson.read("emailSample1.txt", readFile)
    lesson.say("The stems of emailSample1.txt: " + " ".join(emailStems(email)))
    word_indices = processEmail(email, vocabList)
    word_numbers = np.array(word_indices, dtype=int) + 1  # as in vocab.txt
    lesson.report("word numbers of emailSample1 (1-based)", word_numbers)

    lesson.part("From word numbers to features")
    x = emailFeatures(word_indices, n)
    lesson.report("features", np.size(x))
    lesson.report("non-zero features", np.count_nonzero(x))

    lesson.part("Training a linear SVM", C=C)
    X, y = lesson.load("spamTrain.mat", features=n, labels=True)
    Xtest, ytest = lesson.load("spamTest.mat", "Xtest", "ytest", features=n, labels=True)
    model = svmTrain(X, y, C, linearKernel)
    lesson.report("training accuracy", accuracy(svmPredict(model, X), y))
    lesson.report("test accuracy", accuracy(svmPredict(model, Xtest), ytest))

    lesson.part("The words that speak most for spam", C=C)
    top = np.argsort(-model.w, kind="stable")[:15]
    words, weights = [vocabList[j] for j in top], model.w[top]
    ranks = np.arange(1, len(top) + 1)
    lesson.report_table("rank", ranks, {"top 15 words": words, "top 15 weights": weights})
    if ax := lesson.figure("words", "The words that speak most for spam"):
        bars = ax.barh(ranks, weights, label=f"Linear SVM, C = {C:g}")
        ax.bar_label(bars, words, padding=5)
        ax.set(xlabel="Weight: what the word adds to an email's score", ylabel="Rank", yticks=ranks)
        ax.margins(x=0.12)
        ax.invert_yaxis()

    lesson.part("Judging emails", C=C)
    emails = [(f"{name}.txt", lesson.read(f"{name}.txt", readFile)) for name in SAMPLES]
    emails += [(name, lesson.read_own(name, readFile)) for name in own_emails]
    labels = []
    for name, email in emails:
        x = emailFeatures(processEmail(email, vocabList), n)
        labels.append(svmPredict(model, x)[0])
        verdict = "spam" if labels[-1] == 1 else "not spam"
        print(f"  {name}: {verdict} ({np.count_nonzero(x)} words of the vocabulary)")
    lesson.report(f"labels of {', '.join(SAMPLES)}", labels[: len(SAMPLES)])


if __name__ == "__main__":
    run_driver(main)
