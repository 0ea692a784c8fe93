#include "widgets/common/passage_view.h"

#include "widgets/common/controls.h"

#include <QKeyEvent>
#include <QRegularExpression>

#include <array>

namespace sandtable {
namespace {

// A label wraps only between words, so a very long one is given places to break.
QString breakable(QString text)
{
    static const QRegularExpression longRun(R"((\S{24})(?=\S{6}))");
    return text.replace(longRun, "\\1\u200B");
}

QLabel* makeLine(const QString& text, const char* role)
{
    QLabel* label = makeWrappingLabel(breakable(text), role);
    label->setContentsMargins(4, 1, 4, 2);
    return label;
}

// A button's own caption cannot wrap.
class ChoiceButton final : public QPushButton {
public:
    ChoiceButton(int number, const QString& text)
    {
        setObjectName(QString("choice%1").arg(number));
        setProperty("role", "choice");
        setAccessibleName(text);
        setAutoDefault(false);
        setFocusPolicy(Qt::TabFocus);
        QSizePolicy policy(QSizePolicy::Preferred, QSizePolicy::Preferred);
        policy.setHeightForWidth(true);
        setSizePolicy(policy);
        makeRow(this, {QMargins(7, 1, 2, 1), 2},
                {makeLabel(QString::number(number), "speaker"), {makeLine(text, ""), 1}});
    }

    QSize sizeHint() const override { return layout()->sizeHint(); }
    QSize minimumSizeHint() const override { return layout()->minimumSize(); }
};

} // namespace

PassageView::PassageView()
{
    setWidgetResizable(true);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setFocusPolicy(Qt::NoFocus);
    setWidget(new QWidget);
}

void PassageView::setContents(Contents contents)
{
    if (contents == m_contents)
        return;
    m_contents = std::move(contents);

    auto* page = new QWidget;
    QBoxLayout* layout = makeColumn(page, {QMargins(2, 2, 2, 2), 2});
    // In the order of the Kind enumerators.
    constexpr std::array roles{"speaker", "", "answer", "muted", "fault"};
    for (const Line& line : m_contents.lines)
        layout->addWidget(makeLine(line.text, roles[static_cast<std::size_t>(line.kind)]));
    layout->addSpacing(2);
    for (int number = 1; number <= m_contents.choices.size(); ++number) {
        auto* button = new ChoiceButton(number, m_contents.choices[number - 1]);
        button->setEnabled(m_contents.canChoose);
        connect(button, &QPushButton::clicked, this, [this, number] { emit chosen(number); });
        layout->addWidget(button);
    }
    layout->addStretch();

    // The old page may be in the middle of a click.
    takeWidget()->deleteLater();
    setWidget(page);
    page->show();
}

int PassageView::heightAt(int width) const
{
    return widget()->heightForWidth(width);
}

} // namespace sandtable
