module plannotator/tests

go 1.26.0
