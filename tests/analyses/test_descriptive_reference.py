"""The descriptive results on the shipped study, against independently computed values.

Those come from the raw file by way of NumPy and scikit-learn 1.9, with none of this package.
"""

import numpy as np
import pytest
from harness import Results

# Mean, SD, median and range in each region; then the cosine and the extended Jaccard.
SUMMARY = {
    "temperature": (31.180, 3.320, 31.00, 15.0, 33.164, 3.676, 34.00, 18.0, 0.9970, 0.9902),
    "humidity": (67.975, 11.154, 68.00, 44.0, 55.902, 15.716, 56.00, 69.0, 0.9651, 0.9069),
    "wind": (16.000, 2.849, 16.00, 15.0, 15.008, 2.692, 15.00, 23.0, 0.9688, 0.9359),
    "rain": (0.843, 2.409, 0.00, 16.8, 0.679, 1.487, 0.00, 8.7, 0.1061, 0.0506),
    "ffmc": (74.673, 15.559, 80.90, 61.7, 81.102, 12.244, 84.85, 58.1, 0.9814, 0.9586),
    "dmc": (12.315, 11.274, 9.45, 53.5, 17.032, 12.995, 13.15, 65.0, 0.8958, 0.7676),
    "dc": (53.161, 51.778, 35.55, 213.5, 45.416, 42.928, 31.50, 170.0, 0.8772, 0.7612),
    "isi": (3.656, 3.022, 2.65, 12.5, 5.864, 4.804, 4.60, 18.9, 0.7305, 0.4891),
    "bui": (15.426, 14.474, 11.20, 66.3, 17.920, 13.871, 13.90, 66.6, 0.8917, 0.8010),
    "fwi": (5.578, 6.343, 3.00, 30.2, 8.520, 8.137, 6.05, 31.1, 0.7261, 0.5239),
}
LOADINGS = {
    "Bejaia": [
        (0.316, -0.252, -0.041, -0.197, 0.342, 0.367, 0.358, 0.370, 0.367, 0.381),
        (-0.273, 0.353, 0.555, 0.420, -0.251, 0.262, 0.285, 0.006, 0.274, 0.171),
        (-0.209, 0.577, -0.489, -0.445, -0.127, 0.205, 0.216, -0.193, 0.208, -0.027),
        (-0.063, -0.190, -0.661, 0.670, -0.189, 0.130, 0.031, 0.019, 0.098, 0.105),
    ],
    "Sidi-Bel Abbes": [
        (0.256, -0.279, 0.008, -0.208, 0.349, 0.376, 0.334, 0.366, 0.376, 0.404),
        (0.482, -0.466, -0.461, 0.195, 0.190, -0.246, -0.329, 0.132, -0.273, -0.046),
        (-0.076, -0.148, 0.628, -0.406, 0.227, -0.267, -0.345, 0.296, -0.284, 0.058),
        (0.037, -0.213, 0.484, 0.787, -0.200, 0.070, -0.022, 0.163, 0.049, 0.160),
    ],
}


@pytest.fixture(scope="module")
def results(algeria):
    return Results(algeria)


def test_counts(results):
    counts = results["region_counts"]
    assert counts[["days", "fire", "absent"]].to_numpy().tolist() == [[122, 59, 0], [122, 79, 0]]


@pytest.mark.parametrize("name", SUMMARY)
def test_summary_similarity_and_difference(results, name):
    def rows(analysis, columns):
        return results[analysis].query("variable == @name", local_dict={"name": name})[columns]

    expected = SUMMARY[name]
    summary = rows("regional_summary", ["mean", "sd", "median", "range"]).to_numpy().ravel()
    np.testing.assert_allclose(summary, expected[:8], atol=5.1e-4)
    similarity = rows("regional_similarity", ["cosine", "jaccard"]).iloc[0]
    np.testing.assert_allclose(similarity, expected[8:], atol=5.1e-5)
    difference = rows("paired_differences", "estimate").item()
    assert difference == pytest.approx(expected[4] - expected[0], abs=1e-3)


def test_shares_of_variance(results):
    bejaia, sidi = results["regional_components"].values()
    for fitted, shares, tolerance, needed in [
        (results["pooled_components"], (0.5717, 0.1584, 0.0926, 0.0800), 5.1e-5, 4),
        (bejaia, (0.6041, 0.1737, 0.0776, 0.0609), 5.1e-5, 4),
        (sidi, (0.5569, 0.1497, 0.1119, 0.0786), 5.1e-5, 5),
        (results["centred_components"], (0.854, 0.102, 0.021, 0.014), 5.1e-4, 2),
    ]:
        np.testing.assert_allclose(fitted.shares[:4], shares, atol=tolerance)
        assert fitted.needed(0.9) == needed


@pytest.mark.parametrize("region", LOADINGS)
def test_loadings(results, region):
    found = results["regional_components"][region].loadings.T[:4]
    np.testing.assert_allclose(found, LOADINGS[region], atol=5.1e-4)


def test_congruence(results):
    expected = np.abs(np.prod(list(LOADINGS.values()), axis=0).sum(axis=1))
    np.testing.assert_allclose(results["component_agreement"]["congruence"], expected, atol=2e-3)
