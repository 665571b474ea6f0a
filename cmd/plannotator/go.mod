module plannotator/cmd/plannotator

go 1.26.0
