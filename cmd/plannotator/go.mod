module plannotator/cmd/plannotator

go 1.26.0

require (
	github.com/rogpeppe/go-internal v1.16.0
	github.com/tidwall/gjson v1.22.1
	github.com/tidwall/match v1.2.2
	github.com/tidwall/pretty v1.3.2
)
