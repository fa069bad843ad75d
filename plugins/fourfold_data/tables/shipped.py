"""The tables that the shipped scenarios learn from."""

import numpy as np

from fourfold import remark
from fourfold_data.corpora.downloads import fetch
from fourfold_data.corpora.synthetic import pregnancies
from fourfold_data.dataset import Examples
from fourfold_data.tables.table import Table
from fourfold_data.tables.tasks import ClassifyTable, RegressTable

FINAL_GRADE, PASS_MARK = "G3", 10  # out of 20
TWO_YEARS, DEAD = 730, 2  # days, and a patient's last status


class Grades(RegressTable):
    """Predict a pupil's final grade, 0 to 20: Cortez and Silva's Student Performance data, downloaded."""

    def shipped(self) -> tuple[Examples, Examples | None]:
        return self.read(self.uses(fetch("student-performance"))), None


class PassOrFail(ClassifyTable):
    """Predict whether a pupil's final grade is at least 10 out of 20, from the Student Performance data."""

    def shipped(self) -> tuple[Examples, Examples | None]:
        pupils = self.read(self.uses(fetch("student-performance")))
        if self.schema.label == FINAL_GRADE:
            pupils.labels = np.where(pupils.labels.astype(float) >= PASS_MARK, "pass", "fail")
        return pupils, None


class PatientRecords(ClassifyTable):
    """Predict at each visit whether a patient will die within two years: the Mayo Clinic's PBC data."""

    group: str | None = "id"
    time: str | None = "day"

    def shipped(self) -> tuple[Examples, Examples | None]:
        import pandas as pd

        visits = pd.read_csv(self.uses(fetch("pbc")), index_col=0)
        days_left, died = visits.pop("futime") - visits["day"], visits.pop("status") == DEAD
        visits["dies within two years"] = np.where(days_left > TWO_YEARS, "no", "yes")
        return self.examples(visits[died | (days_left > TWO_YEARS)]), None  # the others' fate is not known


class SyntheticCaesarian(ClassifyTable):
    """Predict an emergency caesarian from 9,714 synthetic records, in which one rule is planted."""

    def shipped(self) -> tuple[Examples, Examples | None]:
        remark("These 9,714 records are synthetic: they say nothing about real births.")
        return self.examples(Table.of_cells(pregnancies())), None
