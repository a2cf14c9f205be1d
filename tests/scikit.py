"""scikit-learn's logistic regression, in terms of linviz's penalty λ."""

from sklearn.linear_model import LogisticRegression


def penalised_logistic(penalty, **options):
    """Version 1.10, which Python 3.11 cannot install, replaces C = 1/λ by alpha = λ."""
    if "alpha" in LogisticRegression().get_params():
        return LogisticRegression(alpha=penalty, **options)
    return LogisticRegression(C=1 / penalty, **options)
