module plannotator/services/gateway

go 1.26.0
