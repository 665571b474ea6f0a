package symbols

import (
	"testing"

	"plannotator/services/review/source"
)

func TestDefinitionsAreToldFromUses(t *testing.T) {
	for line, want := range map[string]bool{
		"func total(items []Item) int {":            true,
		"func (c *Cart) total() int {":              true,
		"\ttotal, err := sum(items)":                true,
		"export const total = (items) => 0;":        true,
		"    def total(self):":                      true,
		"total = 0":                                 true,
		"pub fn total(n: u32) {":                    true,
		"  public static int total(List<Item> a) {": true,
		"  total(items: Item[]): number {":          true,
		"\treturn total(items)":                     false,
		"\tif total(items) {":                       false,
		"const sum = total(items);":                 false,
		"// the func total is slow":                 false,
		"func totals() { total() }":                 false,
	} {
		result := Sort("total", "", []source.Hit{{Text: line + "\n"}})
		if got := len(result.Definitions) == 1; got != want {
			t.Errorf("%q: definition = %v", line, got)
		}
	}
}
