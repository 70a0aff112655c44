"""Extremely randomised trees from scikit-learn, as a program for faultcast.

faultcast evaluate projects --program "extra-trees=python3 extra_trees.py"
"""

import csv
import os
import sys

from sklearn.ensemble import ExtraTreesClassifier


def read(path):
    with open(path, newline="", encoding="utf-8") as file:
        return list(csv.reader(file))[1:]


train, target = read(sys.argv[1]), read(sys.argv[2])

# A training row ends with its source and its label.
model = ExtraTreesClassifier(
    min_samples_leaf=5, class_weight="balanced", random_state=int(os.environ["FAULTCAST_SEED"])
)
model.fit([list(map(float, row[:-2])) for row in train], [int(row[-1]) for row in train])

for score in model.predict_proba([list(map(float, row)) for row in target])[:, 1]:
    print(f"{score},{int(score > 0.5)}")
