"""What `baseline` does, as a plain scikit-learn script: REGISTER A,B,C OUT.csv."""

import sys

import numpy as np
import pandas as pd
from sklearn.compose import make_column_transformer
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.model_selection import StratifiedKFold
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder

register = pd.read_csv(sys.argv[1])
features = register[sys.argv[2].split(",")]
texts = [*features.select_dtypes(exclude="number")]
inspected, new = (np.flatnonzero(register.true_grade.isna() == it) for it in (False, True))
scores = np.zeros((len(register), 4))
folds = StratifiedKFold(5, shuffle=True, random_state=0)
for train, test in folds.split(inspected, register.true_grade[inspected]):
    model = make_pipeline(
        make_column_transformer(
            (OneHotEncoder(max_categories=31, handle_unknown="ignore", sparse_output=False), texts),
            remainder=SimpleImputer(strategy="median", add_indicator=True),
        ),
        RandomForestClassifier(100, min_samples_leaf=3, n_jobs=-1, random_state=0),
    ).fit(features.iloc[inspected[train]], register.true_grade[inspected[train]])
    scores[inspected[test]] = model.predict_proba(features.iloc[inspected[test]])
    scores[new] += model.predict_proba(features.iloc[new]) / 5
table = register[["object_id", "true_grade"]].assign(model="RandomForest")
table[["p_normal", "p_satisfactory", "p_unfit", "p_emergency"]] = scores.round(6)
table.to_csv(sys.argv[3], index=False)
