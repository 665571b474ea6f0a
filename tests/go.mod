module plannotator/tests

go 1.26.0

require (
	github.com/alecthomas/chroma/v2 v2.27.0
	plannotator/libs v0.0.0
)

require (
	github.com/aymanbagabas/go-udiff v0.4.2 // indirect
	github.com/dlclark/regexp2/v2 v2.2.1 // indirect
)

replace plannotator/libs => ../libs
