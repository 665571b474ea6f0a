//go:build !linux

package memory

func unmapUnusedCode() {}
