from pathlib import Path


def test_options_settle_a_file_in_doubt(workspace, cli):
    rows = "".join(f"{i % 3 + 1}.{i + 100};{i % 3}\n" for i in range(12))
    Path("data.csv").write_text("0;1\n" + rows)
    Path("splits.txt").write_text("0 1 2 3 4 5 6 7 8\n")
    command = ("experiment", "ordinal", "data.csv", "--splits", "splits.txt", "--json")
    assert "Give --header or --no-header" in cli(*command).err
    assert "Give --decimal-mark" in cli(*command, "--header").err
    assert cli(*command, "--header", "--decimal-mark", "comma").json["data"]["rows"] == 12
