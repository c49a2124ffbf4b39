from ex2_logistic.plotData import plotData as plotData
