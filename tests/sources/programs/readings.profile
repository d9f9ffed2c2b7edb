{"twinpath-profile": 1}
{"module": "__main__", "function": "Sensor.__init__", "line": "setattr(self, key, value)", "tainted": {"__main__:Sensor": 20}}
{"module": "__main__", "function": "total", "line": "result += value * sensor.gain", "failed_guards": 1000}
{"module": "__main__", "function": "total", "line": "return result", "failed_guards": 20}
{"module": "__main__", "function": "grow", "line": "for _ in range(200):", "failed_guards": 121}
{"module": "__main__", "function": "grow", "line": "value = (start << 62) // 3", "failed_guards": 1}
{"module": "__main__", "function": "main", "line": "print(str(result)[-20:], grow(len(values)))", "failed_guards": 1}
{"module": "__main__", "function": "Sensor.__init__", "value": "setattr(self, key, value)", "types": {"type": 1, "None": 20}}
{"module": "__main__", "function": "", "value": "main", "types": {"function": 1}}
{"module": "__main__", "function": "", "value": "sys", "types": {"module": 1}}
{"module": "__main__", "function": "", "value": "sys.argv", "types": {"list": 1}}
{"module": "__main__", "function": "", "value": "sys.argv[1]", "types": {"str": 1}}
{"module": "__main__", "function": "", "value": "main(sys.argv[1])", "types": {"None": 1}}
{"module": "__main__", "function": "Sensor.__init__", "parameter": "self", "types": {"__main__:Sensor": 20}}
{"module": "__main__", "function": "Sensor.__init__", "parameter": "settings", "types": {"list": 20}}
{"module": "__main__", "function": "Sensor.__init__", "target": "key, value", "types": {"tuple": 20}}
{"module": "__main__", "function": "Sensor.__init__", "target": "key", "types": {"str": 20}}
{"module": "__main__", "function": "Sensor.__init__", "target": "value", "types": {"int": 20}}
{"module": "__main__", "function": "Sensor.__init__", "value": "setattr", "types": {"builtin_function_or_method": 20}}
{"module": "__main__", "function": "parse", "parameter": "kind", "types": {"str": 50}}
{"module": "__main__", "function": "parse", "parameter": "text", "types": {"str": 50}}
{"module": "__main__", "function": "parse", "value": "int", "types": {"type": 50}}
{"module": "__main__", "function": "parse", "value": "float", "types": {"type": 50}}
{"module": "__main__", "function": "parse", "value": "str", "types": {"type": 50}}
{"module": "__main__", "function": "parse", "value": "{\"int\": int, \"float\": float, \"str\": str}[kind]", "types": {"type": 50}}
{"module": "__main__", "function": "parse", "value": "{\"int\": int, \"float\": float, \"str\": str}[kind](text)", "types": {"float": 50}}
{"module": "__main__", "function": "total", "parameter": "values", "types": {"list[float]": 20}}
{"module": "__main__", "function": "total", "parameter": "sensor", "types": {"__main__:Sensor": 20}}
{"module": "__main__", "function": "total", "value": "values[0]", "types": {"float": 20}}
{"module": "__main__", "function": "total", "target": "value", "types": {"float": 1000}}
{"module": "__main__", "function": "total", "value": "sensor.gain", "types": {"int": 1000}}
{"module": "__main__", "function": "total", "value": "value * sensor.gain", "types": {"float": 1000}}
{"module": "__main__", "function": "total", "value": "result += value * sensor.gain", "types": {"float": 1000}}
{"module": "__main__", "function": "grow", "parameter": "start", "types": {"int": 1}}
{"module": "__main__", "function": "grow", "value": "range", "types": {"type": 1}}
{"module": "__main__", "function": "grow", "value": "range(200)", "types": {"range": 1}}
{"module": "__main__", "function": "grow", "target": "_", "types": {"int": 200}}
{"module": "__main__", "function": "grow", "value": "start << 62", "types": {"long": 200}}
{"module": "__main__", "function": "grow", "value": "(start << 62) // 3", "types": {"long": 200}}
{"module": "__main__", "function": "main", "parameter": "kind", "types": {"str": 1}}
{"module": "__main__", "function": "main", "value": "range", "types": {"type": 1}}
{"module": "__main__", "function": "main", "value": "range(50)", "types": {"range": 1}}
{"module": "__main__", "function": "main", "value": "range", "nth": 2, "types": {"type": 1}}
{"module": "__main__", "function": "main", "value": "range(20)", "types": {"range": 1}}
{"module": "__main__", "function": "main", "target": "_", "types": {"int": 20}}
{"module": "__main__", "function": "main", "value": "total", "types": {"function": 20}}
{"module": "__main__", "function": "main", "value": "Sensor", "types": {"type": 20}}
{"module": "__main__", "function": "main", "value": "Sensor([(\"gain\", 2)])", "types": {"__main__:Sensor": 20}}
{"module": "__main__", "function": "main", "value": "total(values, Sensor([(\"gain\", 2)]))", "types": {"float": 20}}
{"module": "__main__", "function": "main", "value": "print", "types": {"builtin_function_or_method": 1}}
{"module": "__main__", "function": "main", "value": "str", "nth": 2, "types": {"type": 1}}
{"module": "__main__", "function": "main", "value": "str(result)", "types": {"str": 1}}
{"module": "__main__", "function": "main", "value": "str(result)[-20:]", "types": {"str": 1}}
{"module": "__main__", "function": "main", "value": "grow", "types": {"function": 1}}
{"module": "__main__", "function": "main", "value": "len", "types": {"builtin_function_or_method": 1}}
{"module": "__main__", "function": "main", "value": "len(values)", "types": {"int": 1}}
{"module": "__main__", "function": "main", "value": "grow(len(values))", "types": {"long": 1}}
{"module": "__main__", "function": "main", "value": "print(str(result)[-20:], grow(len(values)))", "types": {"None": 1}}
{"module": "__main__", "function": "main", "target": "number", "types": {"int": 50}}
{"module": "__main__", "function": "main", "value": "parse", "types": {"function": 50}}
{"module": "__main__", "function": "main", "value": "kind", "types": {"str": 50}}
{"module": "__main__", "function": "main", "value": "str", "types": {"type": 50}}
{"module": "__main__", "function": "main", "value": "str(number)", "types": {"str": 50}}
{"module": "__main__", "function": "main", "value": "parse(kind, str(number))", "types": {"float": 50}}
{"class": "__main__:Sensor", "attribute": "gain", "types": {"int": 20}}
{"end": true}
