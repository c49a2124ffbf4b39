from mlclass.course.ex8.anomalies import ANOMALY_TASKS
from mlclass.course.ex8.filtering import FILTERING_TASK

TASKS = [*ANOMALY_TASKS, FILTERING_TASK]
