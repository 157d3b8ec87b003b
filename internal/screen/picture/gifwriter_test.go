package picture

import (
	"bytes"
	"compress/lzw"
	"math/rand/v2"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/internal/dev/testkit"
)

func TestRunPackerGivesTheBytesOfTheStandardLibrary(t *testing.T) {
	packer := new(runPacker) // shared, so that what one stream leaves behind would spoil the next
	testkit.Check(t, func(t *rapid.T) {
		random := rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "seed"), 0))
		indices := rapid.SampledFrom([]int{1, 2, 5, 256}).Draw(t, "indices")
		longest := rapid.SampledFrom([]int{1, 3, 40}).Draw(t, "longest run")
		var want bytes.Buffer
		twin := lzw.NewWriter(&want, lzw.LSB, 8)
		packer.start()
		for range 1 + random.IntN(rapid.SampledFrom([]int{3, 600, 12000}).Draw(t, "runs")) {
			index, count := byte(255-random.IntN(indices)), 1+random.IntN(longest)
			packer.add(index, count)
			twin.Write(bytes.Repeat([]byte{index}, count))
		}
		twin.Close()
		if got := packer.finish(); !bytes.Equal(got, want.Bytes()) {
			t.Fatalf("%d bytes differ from the %d of compress/lzw", len(got), want.Len())
		}
	})
}
