#include "widgets/project/sample_gallery.h"

#include "widgets/common/clamped_text.h"
#include "widgets/common/controls.h"
#include "widgets/look/theme.h"
#include "widgets/models/project/new_files.h"
#include "widgets/models/support/bundled.h"

#include <QKeyEvent>
#include <QPainter>
#include <QStyledItemDelegate>

namespace sandtable {
namespace {

constexpr QSize cardPicture{192, 116};
constexpr int cardMargin = 8;
constexpr int blurbLines = 2;
constexpr int blurbPixels = 11;
constexpr int blurbRole = Qt::UserRole;

} // namespace

class SampleGallery::Cards final : public QStyledItemDelegate {
public:
    explicit Cards(SampleGallery& gallery)
        : QStyledItemDelegate(&gallery)
        , m_gallery(gallery)
    {
        connect(&m_thumbnails, &Thumbnails::drawn, gallery.viewport(), qOverload<>(&QWidget::update));
    }

    void add(const QString& title, const QString& blurb, const Encounter& pictured)
    {
        auto* item = new QListWidgetItem(title, &m_gallery);
        item->setData(blurbRole, blurb);
        item->setToolTip(plainTooltip(blurb));
        m_pictured.push_back(std::make_shared<const Encounter>(pictured));
    }

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override
    {
        return cardPicture + QSize(2 * cardMargin, 2 * cardMargin + (1 + blurbLines) * option.fontMetrics.height());
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        const ThemeColors& colors = themeColors();
        QRect room = option.rect.adjusted(cardMargin, cardMargin, -cardMargin, 0);
        painter->save();
        painter->setRenderHint(QPainter::Antialiasing);
        painter->setPen(Qt::NoPen);
        painter->setBrush(colors.hover);
        if (option.state.testAnyFlags(QStyle::State_MouseOver | QStyle::State_HasFocus))
            painter->drawRoundedRect(option.rect, 8, 8);
        m_thumbnails.paint(*painter, room.topLeft(), QString("%1").arg(index.row(), 3),
                           m_pictured[static_cast<std::size_t>(index.row())], {});
        room.setTop(room.top() + cardPicture.height() + 4);
        QFont font = option.font;
        font.setBold(true);
        painter->setFont(font);
        painter->setPen(colors.text);
        painter->drawText(room, 0,
                          painter->fontMetrics().elidedText(index.data().toString(), Qt::ElideRight, room.width()));
        room.setTop(room.top() + painter->fontMetrics().height() + 1);
        font = option.font;
        font.setPixelSize(blurbPixels);
        painter->setFont(font);
        painter->setPen(colors.muted);
        room.setHeight(blurbLines * painter->fontMetrics().height());
        painter->drawText(room, Qt::TextDontClip,
                          linesWithin(index.data(blurbRole).toString(), font, room.size()).join('\n'));
        painter->restore();
    }

private:
    SampleGallery& m_gallery;
    std::vector<std::shared_ptr<const Encounter>> m_pictured;
    mutable Thumbnails m_thumbnails{cardPicture};
};

SampleGallery::SampleGallery()
{
    setObjectName("sampleGallery");
    setAccessibleName(tr("Samples"));
    setViewMode(IconMode);
    setMovement(Static);
    setResizeMode(Adjust);
    setSelectionMode(NoSelection);
    setVerticalScrollMode(ScrollPerPixel);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMouseTracking(true);
    viewport()->setCursor(Qt::PointingHandCursor);
    auto* cards = new Cards(*this);
    setItemDelegate(cards);
    for (const SampleCampaign& campaign : sampleCampaigns())
        cards->add(campaign.title, tr("A whole campaign. %1").arg(campaign.description), campaign.finale);
    for (const Encounter& sample : samples()) {
        const EncounterSpec spec = resolve(sample);
        cards->add(toQt(spec.name), toQt(spec.description), sample);
    }
    connect(this, &QListWidget::clicked, this, [this](const QModelIndex& index) { choose(index.row()); });
}

void SampleGallery::keyPressEvent(QKeyEvent* event)
{
    if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentRow() >= 0)
        choose(currentRow());
    else
        QListWidget::keyPressEvent(event);
}

void SampleGallery::choose(int row)
{
    const auto index = static_cast<std::size_t>(row);
    if (index < sampleCampaigns().size())
        emit campaignChosen(index);
    else
        emit encounterChosen(index - sampleCampaigns().size());
}

} // namespace sandtable
