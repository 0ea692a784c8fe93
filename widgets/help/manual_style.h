#pragma once

class QTextDocument;

namespace sandtable {

/// Gives a page that has been read from Markdown the theme's colours, and room round its headings, tables and code.
void styleManualPage(QTextDocument& page);

} // namespace sandtable
