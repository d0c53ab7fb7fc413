from folkmoot.answers import label


def test_labels_never_run_out():
    assert [label(at) for at in (0, 25, 26, 27, 701, 702)] == ["A", "Z", "AA", "AB", "ZZ", "AAA"]
    assert len({label(at) for at in range(2000)}) == 2000
