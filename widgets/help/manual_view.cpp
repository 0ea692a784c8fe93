#include "widgets/help/manual_view.h"

#include "widgets/help/manual.h"
#include "widgets/help/manual_style.h"
#include "widgets/look/theme.h"

#include <QAbstractTextDocumentLayout>
#include <QDesktopServices>
#include <QMouseEvent>
#include <QScrollBar>
#include <QTextBlock>
#include <QTextFrame>

namespace sandtable {
namespace {

constexpr int roomAboveHeading = 8;
constexpr int shortestSection = 80;

} // namespace

ManualView::ManualView()
{
    setObjectName("manualPage");
    setAccessibleName(tr("Page"));
    setFrameShape(NoFrame);
    setOpenLinks(false);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    document()->setUndoRedoEnabled(false);
    connect(this, &QTextBrowser::anchorClicked, this, &ManualView::follow);
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, [this] { m_pinned.reset(); });
    // A long page is laid out a piece at a time.
    connect(
        verticalScrollBar(), &QScrollBar::rangeChanged, this,
        [this] {
            if (m_pinned)
                scrollToPosition(*m_pinned);
        },
        Qt::QueuedConnection);
}

void ManualView::follow(const QUrl& link)
{
    if (!link.isRelative())
        QDesktopServices::openUrl(link);
    else
        visit(link.path().isEmpty() ? m_path + link.toString() : link.toString());
}

void ManualView::visit(const QString& topic)
{
    m_visits[m_current].position = positionInView();
    if (topic != this->topic()) {
        m_current += m_path.isEmpty() ? 0 : 1;
        m_visits.resize(m_current);
        m_visits.push_back({topic});
    }
    if (const QString path = topic.section('#', 0, 0); path != m_path)
        load(path);
    scrollToPosition(positionOf(topic.section('#', 1)));
    emit visited();
}

bool ManualView::canGo(int by) const
{
    return by < 0 ? m_current > 0 : m_current + 1 < m_visits.size();
}

void ManualView::go(int by)
{
    if (!canGo(by))
        return;
    m_visits[m_current].position = positionInView();
    m_current = by < 0 ? m_current - 1 : m_current + 1;
    if (const QString path = topic().section('#', 0, 0); path != m_path)
        load(path);
    scrollToPosition(m_visits[m_current].position);
    emit visited();
}

void ManualView::load(const QString& path)
{
    m_path = path;
    m_pinned.reset();
    m_styledOn = themeColors().base;
    setExtraSelections({});
    document()->setMarkdown(manualMarkdown(path),
                            {QTextDocument::MarkdownDialectGitHub, QTextDocument::MarkdownNoHTML});
    styleManualPage(*document());
    fitPictures();
    padTheEnd();
    highlight(m_words);
}

void ManualView::highlight(const QStringList& words)
{
    m_words = words;
    QTextCharFormat marked;
    marked.setBackground(themeColors().accent);
    marked.setForeground(themeColors().base);
    QList<ExtraSelection> marks;
    // One or two letters are everywhere.
    for (const QString& word : words)
        for (QTextCursor at = document()->find(word); word.size() > 2 && !at.isNull(); at = document()->find(word, at))
            marks.push_back({at, marked});
    setExtraSelections(marks);
}

void ManualView::fitPictures()
{
    const int room = std::max(100, viewport()->width() - 2 * static_cast<int>(document()->documentMargin()) - 4);
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next()) {
        for (const QTextLayout::FormatRange& range : block.textFormats()) {
            QTextImageFormat picture = range.format.toImageFormat();
            if (!picture.isValid())
                continue;
            const QImage whole(manualResource(picture.name()));
            const QSize size = whole.size().scaled(std::min(room, whole.width()), whole.height(), Qt::KeepAspectRatio);
            // The text's own scaling is rough.
            document()->addResource(
                QTextDocument::ImageResource, picture.name(),
                whole.scaled(size * devicePixelRatio(), Qt::IgnoreAspectRatio, Qt::SmoothTransformation));
            picture.setWidth(size.width());
            picture.setHeight(size.height());
            QTextCursor cursor(block);
            cursor.setPosition(block.position() + range.start);
            cursor.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
            cursor.setCharFormat(picture);
        }
    }
}

void ManualView::padTheEnd()
{
    QTextFrameFormat format = document()->rootFrame()->frameFormat();
    format.setBottomMargin(std::max(0, viewport()->height() - shortestSection));
    document()->rootFrame()->setFrameFormat(format);
}

QVariant ManualView::loadResource(int /*type*/, const QUrl& name)
{
    return QImage(manualResource(name.path()));
}

int ManualView::positionOf(const QString& anchor) const
{
    HeadingAnchors anchors;
    for (QTextBlock block = document()->begin(); block.isValid(); block = block.next())
        if (block.blockFormat().headingLevel() > 0 && anchors.next(block.text()) == anchor)
            return block.position();
    return 0;
}

int ManualView::positionInView() const
{
    return m_pinned.value_or(cursorForPosition({0, roomAboveHeading + 2}).position());
}

QString ManualView::headingInView() const
{
    QTextBlock block = document()->findBlock(cursorForPosition({0, roomAboveHeading + 2}).position());
    while (block.isValid() && block.blockFormat().headingLevel() == 0)
        block = block.previous();
    return block.text();
}

void ManualView::scrollToPosition(int position)
{
    m_pinned = position;
    const qreal top = document()->documentLayout()->blockBoundingRect(document()->findBlock(position)).top();
    verticalScrollBar()->setValue(position == 0 ? 0 : static_cast<int>(top) - roomAboveHeading);
}

void ManualView::resizeEvent(QResizeEvent* event)
{
    const int position = positionInView();
    QTextBrowser::resizeEvent(event);
    if (event->size().width() != event->oldSize().width())
        fitPictures();
    padTheEnd();
    scrollToPosition(position);
}

void ManualView::changeEvent(QEvent* event)
{
    QTextBrowser::changeEvent(event);
    if (event->type() != QEvent::PaletteChange || m_path.isEmpty() || m_styledOn == themeColors().base)
        return;
    const int position = positionInView();
    load(m_path);
    scrollToPosition(position);
}

void ManualView::mouseReleaseEvent(QMouseEvent* event)
{
    if (event->button() == Qt::BackButton || event->button() == Qt::ForwardButton)
        go(event->button() == Qt::BackButton ? -1 : 1);
    else
        QTextBrowser::mouseReleaseEvent(event);
}

} // namespace sandtable
