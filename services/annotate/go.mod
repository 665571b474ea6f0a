module plannotator/services/annotate

go 1.26.0
