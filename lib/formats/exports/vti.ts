// VTK's XML ImageData: https://docs.vtk.org/en/latest/vtk_file_formats/vtkxml_file_format.html
import type { Space } from '../../space';
import { integerBytes, joined, textBytes } from '../bytes';
import { arrayOf, inThreeDimensions } from './arrays';

/** States are cell data, not point data, so ParaView's Threshold filter shows one cube for each. */
export function toVti(space: Space): Uint8Array {
  const { origin: min, shape } = inThreeDimensions(space, 'vti');
  const cells = arrayOf(space, 'vti');
  // An extent numbers the points, of which each axis has one more than it has cells.
  const extent = shape.map((size) => `0 ${size}`).join(' ');
  const head = `<?xml version="1.0"?>
<VTKFile type="ImageData" version="1.0" byte_order="LittleEndian" header_type="UInt32">
  <ImageData WholeExtent="${extent}" Origin="${min.join(' ')}" Spacing="1 1 1">
    <Piece Extent="${extent}">
      <CellData Scalars="state">
        <DataArray type="UInt8" Name="state" format="appended" offset="0"/>
      </CellData>
    </Piece>
  </ImageData>
  <AppendedData encoding="raw">
   _`;
  const tail = '\n  </AppendedData>\n</VTKFile>\n';
  return joined([textBytes(head), integerBytes(cells.length), cells, textBytes(tail)]);
}
