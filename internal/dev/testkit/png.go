package testkit

import (
	"bytes"
	"image"
	"image/png"
	"os"
)

// ReadPNG loads a picture.
func ReadPNG(path string) (image.Image, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return png.Decode(bytes.NewReader(data))
}

// WritePNG saves a picture.
func WritePNG(path string, img image.Image) error {
	var data bytes.Buffer
	if err := png.Encode(&data, img); err != nil {
		return err
	}
	return os.WriteFile(path, data.Bytes(), 0o666)
}
