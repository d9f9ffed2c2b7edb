"""Times scoring.py as a Python UDF and translated. The arguments are the jars."""

import sys
import time
from pathlib import Path

import scoring
from pyspark.sql import SparkSession
from pyspark.sql.types import DoubleType

ROWS = 2_000_000

builder = SparkSession.builder.master("local[2]").config("spark.jars", ",".join(sys.argv[1:]))
builder = builder.config("spark.driver.host", "127.0.0.1").config("spark.ui.enabled", "false")
spark = builder.getOrCreate()
spark.sparkContext.addPyFile(str(Path(scoring.__file__)))
spark.udf.register("python", scoring.risk_score, DoubleType())
spark.udf.registerJavaFunction("translated", "RiskScore", DoubleType())
rows = spark.range(ROWS).selectExpr(
    "string(id * 7919 + 1000000000) account", "double(id % 5000) amount"
)

totals, seconds = {}, {}
for name in ("python", "translated") * 3:
    start = time.perf_counter()
    totals[name] = rows.selectExpr(f"sum({name}(account, amount))").first()[0]
    seconds[name] = min(time.perf_counter() - start, seconds.get(name, float("inf")))
if abs(totals["python"] - totals["translated"]) > 1e-3:
    sys.exit(f"the totals differ: {totals}")
ratio = seconds["python"] / seconds["translated"]
print(
    f"Python UDF {seconds['python']:.2f} s, translated {seconds['translated']:.2f} s: {ratio:.1f}x"
)
