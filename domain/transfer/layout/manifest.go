package layout

// ManifestName is the file at the top of an export that says what its files cannot.
const ManifestName = "stet.json"

// ManifestVersion is that of the manifests which this server writes and reads.
const ManifestVersion = 1

// Format is the form of an export's pages.
type Format string

// The formats.
const (
	Markdown Format = "markdown"
	HTML     Format = "html"
	Snapshot Format = "snapshot"
)

// Extensions holds every format, with the extension of its pages.
var Extensions = map[Format]string{Markdown: ".md", HTML: ".html", Snapshot: ".json"}

// Manifest lists an export's pages, each after its parent and its elder siblings.
type Manifest struct {
	Version int      `json:"stet_export"`
	Format  Format   `json:"format"`
	BaseURL string   `json:"base_url"`
	Pages   []Listed `json:"pages"`
}

// Listed is a page in a manifest.
type Listed struct {
	ID       string `json:"id"`
	File     string `json:"file"`
	Title    string `json:"title"`
	Icon     string `json:"icon,omitzero"`
	Template bool   `json:"template,omitzero"`
	// Restricted says that not every member could see it. Who could is the old server's business.
	Restricted bool `json:"restricted,omitzero"`
}
