package project

import "testing"

func TestTag(t *testing.T) {
	for title, want := range map[string]string{
		"Add a  Cache_layer!": "add-a-cache-layer",
		"--Plan: v2.0--":      "plan-v20",
		"計画 x":                "",
		"twenty-nine characters long!!! a cut it": "twenty-nine-characters-long-a-",
	} {
		if got := Tag(title); got != want {
			t.Errorf("Tag(%q) = %q, want %q", title, got, want)
		}
	}
}

func TestWebURLHoldsNoCredentials(t *testing.T) {
	for remote, want := range map[string]string{
		"git@forge.example:acme/shop.git":                "https://forge.example/acme/shop",
		"https://user:token@forge.example/acme/shop.git": "https://forge.example/acme/shop",
		"../elsewhere": "",
	} {
		if got := webURL(remote); got != want {
			t.Errorf("webURL(%q) = %q, want %q", remote, got, want)
		}
	}
}
