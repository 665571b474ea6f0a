module plannotator/services/review

go 1.26.0
