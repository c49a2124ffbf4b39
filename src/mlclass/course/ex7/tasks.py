from mlclass.course.ex7.components import COMPONENT_TASKS
from mlclass.course.ex7.kmeans import KMEANS_TASKS

TASKS = [*KMEANS_TASKS, *COMPONENT_TASKS]
