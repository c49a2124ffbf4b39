"""The vectorised gradientDescent already works for any number of features."""

from ex1_linear.gradientDescent import gradientDescent

gradientDescentMulti = gradientDescent
