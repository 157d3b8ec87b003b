package project

import (
	"crypto/md5"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/dev/testkit"
)

// Unity cannot write into a package that it fetched, and leaves out every file there that has no .meta.
func TestEveryFileThatUnitySeesHasItsMeta(t *testing.T) {
	root := filepath.Join(testkit.Root(), "csharp")
	guidLine := regexp.MustCompile(`(?m)^guid: ([0-9a-f]{32})$`)
	owners := map[string]string{}
	err := fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || name == ".":
			return err
		case strings.HasSuffix(name, "~") || strings.HasPrefix(entry.Name(), "."): // hidden from Unity
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		case strings.HasSuffix(name, ".meta"):
			if _, err := os.Stat(filepath.Join(root, strings.TrimSuffix(name, ".meta"))); err != nil {
				t.Errorf("csharp/%s belongs to no file", name)
			}
			return nil
		}
		meta := filepath.Join(root, name+".meta")
		content, err := os.ReadFile(meta)
		if err != nil && *update {
			content = newMeta(name, entry.IsDir())
			err = os.WriteFile(meta, content, 0o666)
		}
		switch guid := string(guidLine.Find(content)); {
		case err != nil:
			t.Errorf("csharp/%s has no .meta; run go test ./internal/dev/project -update", name)
		case guid == "":
			t.Errorf("csharp/%s.meta has no GUID", name)
		case owners[guid] != "":
			t.Errorf("csharp/%s has the GUID of %s", name, owners[guid])
		default:
			owners[guid] = name
		}
		return nil
	})
	if err != nil || len(owners) == 0 {
		t.Fatalf("the package was not read: %v", err)
	}
}

// newMeta takes the GUID from the file's first name. A file that is renamed keeps its .meta, and so its GUID.
func newMeta(name string, folder bool) []byte {
	importer := "TextScriptImporter:\n  externalObjects: {}\n"
	switch {
	case folder:
		importer = "folderAsset: yes\nDefaultImporter:\n  externalObjects: {}\n"
	case name == "package.json":
		importer = "PackageManifestImporter:\n  externalObjects: {}\n"
	case path.Ext(name) == ".asmdef":
		importer = "AssemblyDefinitionImporter:\n  externalObjects: {}\n"
	case path.Ext(name) == ".cs":
		importer = "MonoImporter:\n  externalObjects: {}\n  serializedVersion: 2\n  defaultReferences: []\n  executionOrder: 0\n  icon: {instanceID: 0}\n"
	}
	return fmt.Appendf(nil, "fileFormatVersion: 2\nguid: %x\n%s  userData:\n  assetBundleName:\n  assetBundleVariant:\n",
		md5.Sum([]byte("contactlens/"+name)), importer)
}
