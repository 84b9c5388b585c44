"""KNN beside other models, in the Evaluate drawer: a map and a score for each."""
