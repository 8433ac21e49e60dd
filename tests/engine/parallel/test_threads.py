import os
import subprocess
import sys
from pathlib import Path

CODE = """
import numpy
from threadpoolctl import threadpool_info
from engine.parallel.threads import one_thread_per_task

with one_thread_per_task():
    pass
import scipy.linalg
with one_thread_per_task():
    assert all(each["num_threads"] == 1 for each in threadpool_info() if each["user_api"] == "blas")
"""


def test_a_blas_that_is_loaded_later_is_limited_too():
    environment = os.environ | {"OPENBLAS_NUM_THREADS": "2"}
    root = Path(__file__).parents[3]
    subprocess.run([sys.executable, "-c", CODE], cwd=root, env=environment, check=True)
