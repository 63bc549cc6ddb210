/** The whole screen: exactly as many lines as it has rows, each exactly as wide as it is. */
import * as Line from "../../screen/Line.ts"
import * as Banners from "../Banners.ts"
import * as Box from "../Box.ts"
import * as Layout from "../Layout.ts"
import type { Model } from "../Model.ts"
import * as Footer from "./Footer.ts"
import * as Header from "./Header.ts"
import * as Look from "./Look.ts"
import * as Overlay from "./Overlay.ts"
import * as Panels from "./Panels.ts"
import * as Requests from "./Requests.ts"
import * as SessionList from "./SessionList.ts"

const body = (model: Model): Box.Box => {
  const { sessions, queue, request, panels } = Layout.of(model)
  const border = model.isYolo ? Look.TONES.bad : Look.FAINT
  const inView = Requests.inView(model, request)
  return [
    ...Banners.of(model).map(({ text, tone }) =>
      Line.fit([Line.span(` ${text}`, { ...Look.TONES[tone], bold: true })], model.size.columns),
    ),
    ...SessionList.draw(model, sessions, border),
    ...(queue.columns === 0 || inView.length === 0 ? inView : Box.beside(Requests.queue(model, queue, border), inView)),
    ...Panels.draw(model, panels, border),
  ]
}

export const draw = (model: Model): Box.Box => {
  const { size, dialog } = model
  const { SMALLEST } = Layout
  if (!Layout.fits(size))
    return Box.fill([Header.draw(model), [Look.faint(`Needs ${SMALLEST.columns}×${SMALLEST.rows}. q quits.`)]], size)
  const overlay = dialog && Overlay.draw(model, dialog)
  return [
    Header.draw(model),
    ...(overlay === undefined ? body(model) : Box.over(body(model), overlay, size.columns)),
    Line.fit([Line.span(" "), ...Footer.draw(model, size.columns - 2)], size.columns),
  ]
}
