package record

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"
)

func TestAMessageComesBackAsItWasWritten(t *testing.T) {
	var decoder Decoder
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.OneOf(rapid.String(), rapid.StringOf(rapid.RuneFrom([]rune("an\\\"\n\t<é"))))
		m := &Message{
			Stored: Stored{Seq: 7, FirstSeq: 7}, ID: "msg_1", ProjectID: "prj_1", ThreadID: text.Draw(t, "thread"), Body: text.Draw(t, "body"),
			Author: Author{ByAgent, Agent{Name: Optional(text.Draw(t, "name"))}}, Subject: Optional(text.Draw(t, "subject")),
		}
		line, err := Encode(m, Now())
		read, _ := decoder.Decode(line)
		clear(line) // the reader's buffer is used again
		if err != nil || !reflect.DeepEqual(read, m) {
			t.Fatalf("read %+v, %v; want %+v", read, err, m)
		}
	})
}
