import org.apache.spark.sql.api.java.UDF2;
import scoring.Scoring;
import scoring.python.EngineScope;
import scoring.python.PythonEngine;

/** Each of Spark's task threads has an engine, so that they run in parallel. */
public class RiskScore implements UDF2<String, Double, Double> {
    private static final ThreadLocal<PythonEngine> ENGINE = ThreadLocal.withInitial(PythonEngine::new);

    @Override
    public Double call(String account, Double amount) {
        try (EngineScope scope = ENGINE.get().use()) {
            return Scoring.riskScore(account, amount);
        }
    }
}
