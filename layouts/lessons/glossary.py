"""The terms that exams use. A lesson marks one as [[term]], or as [[other words|term]]."""

import re

TERM = re.compile(r"\[\[(?P<shown>[^|\]]+)(?:\|(?P<term>[^\]]+))?\]\]")

DEFINITIONS = {
    "Accuracy": "The share of all predictions that are correct.",
    "Anomaly": "A point that is very different from the normal data. Its anomaly score says how "
    "different.",
    "Approximate search": "A fast search that may miss some of the true nearest neighbors.",
    "AUC": "The area under the ROC curve. It is 0.5 for random guessing, and 1 for a perfect "
    "model.",
    "Ball tree": "A tree that groups points in balls inside larger balls, so that a search can "
    "skip whole groups.",
    "Bayes boundary": "The best possible decision boundary. On each side, it predicts the class "
    "that is truly more probable there.",
    "Bayes error": "The lowest error that any classifier can have on a problem. It is above 0 "
    "when the classes overlap.",
    "Bias": "The error that remains when you average a model's predictions over many training "
    "sets. A model that is too simple has high bias.",
    "Bias-variance trade-off": "A more flexible model usually has lower bias but higher variance. "
    "The lowest error needs a balance of the two.",
    "Brute force": "A search that measures the distance from the query to every training point.",
    "Calibration": "How well predicted probabilities match what happens. In a calibrated model, "
    "about 30% of the cases that get 30% are positive.",
    "Categorical feature": "A feature whose values are names, such as bike, bus and train. It is "
    "ordinal if they have a natural order, and nominal if they do not.",
    "Centroid": "The mean of a group of points.",
    "Class imbalance": "One class has many more points than another.",
    "Classification": "Predicting which class a point belongs to.",
    "Cold start": "A new user or item has too few ratings for a good recommendation.",
    "Collaborative filtering": "Predicting a user's ratings from the ratings of similar users.",
    "Condensed nearest neighbor": "A method that keeps only a part of the training set: enough "
    "for 1-NN to classify all of it correctly.",
    "Confusion matrix": "A table that counts the cases for each pair of true class and predicted "
    "class.",
    "Cosine distance": "1 minus the cosine of the angle between two vectors. It compares their "
    "directions and ignores their lengths.",
    "Cross-validation": "Split the data into parts, called folds. Test on each fold after "
    "training on the others, and average the errors.",
    "Curse of dimensionality": "With many features, all points are about equally far apart. A "
    "model then needs far more data to find close neighbors.",
    "Data leakage": "Information from the test data is used to build the model. The test score "
    "can then look better than it should.",
    "Decision boundary": "The line or surface where the predicted class changes.",
    "Decision tree": "A model that predicts by a series of yes-or-no questions, each about one "
    "feature.",
    "Edited nearest neighbor": "A method that removes each training point that its own neighbors "
    "classify wrongly.",
    "Embedding": "A list of numbers that a model has learned for a word, a text or an image. "
    "Similar things get similar numbers.",
    "Euclidean distance": "The length of the straight line between two points.",
    "Extrapolation": "Predicting outside the range of the training data.",
    "False negative": "A positive case that is predicted negative, such as a sick patient who is "
    "missed.",
    "False positive": "A negative case that is predicted positive. It is also called a false "
    "alarm.",
    "Feature": "One input value of each point, such as height or income. In a table, it is a "
    "column.",
    "Feature scaling": "Changing the features to similar ranges, so that their units do not "
    "decide the distance.",
    "Feature selection": "Keeping only the features that help to predict the answer.",
    "Generalization": "How well a model predicts new data that it was not trained on.",
    "HNSW": "Hierarchical navigable small world: an approximate search that follows links "
    "between points, in several layers.",
    "Hyperparameter": "A setting that you choose before training, such as k or the metric. The "
    "model does not learn it from the data.",
    "Imputation": "Replacing a missing value with an estimate.",
    "Instance-based learning": "Predicting by comparing a new case with stored examples, which "
    "are also called instances.",
    "k-means": "A method that divides points without labels into k groups, called clusters. Each "
    "point belongs to the cluster with the nearest center.",
    "k-nearest neighbors": "KNN: a method that predicts from the k training points nearest to "
    "the query, by a vote or by a mean.",
    "KD-tree": "A tree that splits the points into boxes, one feature at a time, so that a search "
    "can skip whole boxes.",
    "Label": "The known answer for a point, such as its class.",
    "Label encoding": "Replacing each category with a number, such as 1, 2 or 3. This gives the "
    "categories an order.",
    "Lazy learning": "Training only stores the data. The real work is done later, for each query.",
    "Leave-one-out": "Cross-validation in which each point is predicted from all the other points.",
    "Listwise deletion": "Removing every row that has a missing value.",
    "Logistic regression": "A classifier that turns a weighted sum of the features into a "
    "probability. Its decision boundary is straight.",
    "Manhattan distance": "The sum of the absolute differences between two points, over all "
    "features.",
    "Metric": "The rule that gives the distance between two points.",
    "Min-max scaling": "Subtract a feature's minimum and divide by its range. The training values "
    "then lie between 0 and 1.",
    "Minkowski distance": "A family of distances with a power p. It is Manhattan for p = 1, "
    "Euclidean for p = 2, and nears Chebyshev, the largest difference, as p grows.",
    "Noise": "Random variation in the data, which no model can predict.",
    "Non-parametric model": "A model with no fixed shape or fixed number of parameters. It can "
    "become more complex as it gets more data.",
    "One-hot encoding": "Giving each category its own column of 0s and 1s. These columns are also "
    "called dummy variables.",
    "Outlier": "A point that is very different from the others, or from the others of its class.",
    "Overfitting": "The model follows the noise in its training set. It does well on that set, "
    "but worse on new data. In KNN, k is too small.",
    "Parametric model": "A model that assumes a shape, and learns a fixed number of values, "
    "called parameters.",
    "PCA": "Principal component analysis. It finds the directions in which the data varies most, "
    "called principal components, so that you can keep only the first few.",
    "Precision": "The share of the positive predictions that are correct.",
    "QDA": "Quadratic discriminant analysis. It fits a normal distribution to each class, so its "
    "decision boundary can curve.",
    "Query": "The new point for which we want a prediction.",
    "Recall": "The share of the positive cases that are found. It is also called sensitivity, or "
    "the true positive rate. In a search, the positive cases are the true neighbors.",
    "Regression": "Predicting a number, such as a temperature or a price.",
    "ROC curve": "The receiver operating characteristic: a plot of recall against the false "
    "positive rate, with one point for each threshold.",
    "Specificity": "The share of the negative cases that are predicted negative. It is 1 minus "
    "the false positive rate.",
    "Standardization": "Subtract a feature's mean and divide by its standard deviation. The "
    "results are called z-scores.",
    "Supervised learning": "Learning from examples that have labels.",
    "Test set": "Data that is used only once, to measure the final model. It has no part in "
    "training or in any choice.",
    "Threshold": "The lowest probability at which we predict the positive class.",
    "Tie": "Two or more classes share the highest number of votes.",
    "Training error": "The share of its own training points that a model predicts wrongly.",
    "Training set": "The points with known labels that a model learns from.",
    "Underfitting": "The model is too simple for the pattern in the data. It does badly on both "
    "training data and new data. In KNN, k is too large.",
    "Unsupervised learning": "Finding patterns, such as clusters, in data that has no labels.",
    "Validation error": "The error on points that were left out of training. It is used to choose "
    "hyperparameters, such as k.",
    "Variance": "How much a model's predictions change from one training set to another. For a "
    "feature, it means how widely the values are spread.",
    "Voronoi cell": "All the places that are nearer to one training point than to any other.",
    "Weighted vote": "A vote in which nearer neighbors count more. A common weight is 1 divided "
    "by the distance.",
}
_BY_LOWER_CASE = {term.lower(): term for term in DEFINITIONS}


def anchor(term: str) -> str:
    return term.lower().replace(" ", "-")


def marked_terms(text: str) -> list[str]:
    """As `DEFINITIONS` spells them, each once. One that is not there raises KeyError."""
    names = (term or shown for shown, term in TERM.findall(text))
    return list(dict.fromkeys(_BY_LOWER_CASE[name.lower()] for name in names))
